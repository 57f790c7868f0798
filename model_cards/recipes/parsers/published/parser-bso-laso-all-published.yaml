# The released parser's schedule: one sentence an update, at a constant rate. Give parser-disc-published as --init.
extends: parser-disc-published
objective: bso
action_scores: global
beam_update: laso
violations: all
per_device_train_batch_size: 1
lr_scheduler_type: constant
lr_scheduler_kwargs: {}
