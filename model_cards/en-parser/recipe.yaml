# Train on open-ccgbank.
extends: parser-full
backbone: FacebookAI/roberta-base
lora_rank: 8
backbone_dropout: 0
group_by_subwords: true
num_train_epochs: 2
learning_rate: 7.0e-4
head_learning_rate: 1.5e-3
warmup_steps: 0.03
quick_prune: 2
width: 128
