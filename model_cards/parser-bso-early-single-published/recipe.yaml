extends: parser-bso-laso-single-published
beam_update: early
