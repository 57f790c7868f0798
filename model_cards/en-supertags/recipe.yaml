# Train on open-ccgbank, with --init en-parser. It shares that adapter and starts from its supertags, so needs little.
extends: taginsert
backbone: FacebookAI/roberta-base
freeze_backbone: true
group_by_subwords: true
num_train_epochs: 0.25
head_learning_rate: 3.0e-4
