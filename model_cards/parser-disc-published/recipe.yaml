# The sizes and schedule of Stanojević and Steedman's released parser, with frozen GPT-2 for forward ELMo.
family: incremental-ccg-parser
incremental: true
backbone: openai-community/gpt2
freeze_backbone: true
pooling: last
lstm_layers: 2
width: 128
stack_layers: 2
dropout: 0.2
num_train_epochs: 30
per_device_train_batch_size: 10
learning_rate: 1.0e-3
max_grad_norm: 5
lr_scheduler_type: reduce_lr_on_plateau
lr_scheduler_kwargs: {mode: max, factor: 0.5, patience: 1}
