# Train on ud-ewt.
extends: taginsert
backbone: FacebookAI/roberta-base
tagset: xpos
lora_rank: 8
num_train_epochs: 1
learning_rate: 1.0e-3
