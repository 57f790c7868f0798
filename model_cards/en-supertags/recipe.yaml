# Train on gmb-ccgbank, in a clone, with --init en-parser, whose adapter it shares.
extends: taginsert
backbone: FacebookAI/roberta-base
extra_data: [docs/sample]
freeze_backbone: true
num_train_epochs: 4
