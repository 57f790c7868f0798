# The paper's best method: a margin over every violating rival, all through the sentence. Give parser-disc as --init.
extends: parser-disc
freeze_backbone: true
objective: bso
action_scores: global
beam_update: laso
violations: all
num_train_epochs: 1
per_device_train_batch_size: 8
head_learning_rate: 5.0e-4
warmup_steps: 0
weight_decay: 0
