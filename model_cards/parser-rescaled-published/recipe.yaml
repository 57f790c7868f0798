# Give parser-gen-published as --init.
extends: parser-bso-laso-single-published
generative: true
rescaled: true
action_scores: local
training_beam: 16
