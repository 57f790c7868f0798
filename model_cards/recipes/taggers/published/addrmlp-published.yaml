# Bais (2024), sections 3.2.1 and 6.1. For Prange et al.'s own addresses, add --addresses features.
family: constructive-supertagger
architecture: addrmlp
addresses: embedded
tree_search: greedy
backbone: FacebookAI/roberta-base
num_train_epochs: 6
per_device_train_batch_size: 64
learning_rate: 1.0e-4
one_cycle: true
adam_epsilon: 1.0e-6
weight_decay: 0.01
max_words: 70
eval_max_words: 70
max_grad_norm: 0
# Differs: The thesis states no weight decay, so it is AdamW's usual 0.01.
