# Distil from en-pos, with --data ud-ewt.
extends: small-tagger
tagset: xpos
bilstm_width: 128
num_train_epochs: 8
