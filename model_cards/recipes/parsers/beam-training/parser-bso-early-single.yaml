# One violator, at a sentence's first update.
extends: parser-bso-laso-single
beam_update: early
