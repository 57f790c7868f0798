# Distil from en-parser, with --data open-ccgbank and a small model as --init.
extends: small-parser
num_train_epochs: 2
learning_rate: 1.5e-3
beam: 8
prune: 6
quick_prune: 0.5
