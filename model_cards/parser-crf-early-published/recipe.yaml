extends: parser-crf-laso-published
beam_update: early
