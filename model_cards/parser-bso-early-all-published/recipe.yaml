extends: parser-bso-laso-all-published
beam_update: early
