extends: parser-bso-laso-all-published
objective: crf
