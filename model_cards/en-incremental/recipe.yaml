# Train on open-ccgbank, with --init en-generative, whose adapter it shares.
extends: parser-incremental
backbone: openai-community/gpt2
backbone_layers: 6
pooling: mean
freeze_backbone: true
dropout: 0.1
group_by_subwords: true
num_train_epochs: 0.9
head_learning_rate: 1.0e-3
warmup_steps: 0.03
