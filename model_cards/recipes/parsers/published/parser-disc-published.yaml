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
# Differs: The paper states no sizes or schedule. These are from its released parser, whose clipping is its library's default, taken to be 5.
# Differs: GPT-2 stands in for the forward half of ELMo, which transformers does not have.
# Differs: One `width` serves all vectors. The released parser's tree nodes and states are 64 wide, and its nodes also read their head words.
# Differs: One `dropout` serves the word vectors, their LSTM and, in local training, the state. The released parser drops out only the word vectors.
# Differs: Every training supertag is kept, and the grammar is open, so that any pinned sentence can be parsed. `--open_grammar false` closes it.
