# Train on gmb-ccgbank, in a clone.
extends: parser-full
backbone: FacebookAI/roberta-base
extra_data: [docs/sample]
lora_rank: 8
num_train_epochs: 5
learning_rate: 1.0e-3
quick_prune: 2
