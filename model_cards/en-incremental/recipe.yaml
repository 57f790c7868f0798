# Train on gmb-ccgbank, in a clone, with --init en-generative, whose adapter it shares.
extends: parser-incremental
backbone: openai-community/gpt2
extra_data: [docs/sample]
backbone_layers: 6
pooling: mean
freeze_backbone: true
num_train_epochs: 1
head_learning_rate: 5.0e-4
