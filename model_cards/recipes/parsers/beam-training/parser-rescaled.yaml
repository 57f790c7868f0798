# Learns three weights that balance a generative model's parse, tag and word scores. Give parser-gen as --init.
extends: parser-gen
freeze_backbone: true
rescaled: true
objective: bso
violations: highest
training_beam: 16
max_steps: 120
per_device_train_batch_size: 8
head_learning_rate: 2.0e-2
warmup_steps: 0
weight_decay: 0
