# A margin on top of word fit, trained through the search that decodes. Give parser-incremental as --init.
extends: parser-incremental
freeze_backbone: true
objective: bso
train_as_decoded: true
training_beam: 8
num_train_epochs: 1
head_learning_rate: 1.0e-4
warmup_steps: 0
weight_decay: 0
