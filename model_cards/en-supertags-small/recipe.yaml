# Distil from en-parser, with --data open-ccgbank.
extends: small-tagger
bilstm_width: 192
num_train_epochs: 5
