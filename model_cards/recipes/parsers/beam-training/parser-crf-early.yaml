# The approximate CRF of Zhou et al. (2015) and Andor et al. (2016).
extends: parser-crf-laso
beam_update: early
