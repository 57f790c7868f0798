# Stops at a sentence's first update.
extends: parser-bso-laso-all
beam_update: early
