# A BiLSTM under a linear layer: the quickest tagger, with nothing to fetch. `distill` uses it.
family: taginsert
architecture: classifier
backbone: bilstm
dropout: 0.2
num_train_epochs: 8
per_device_train_batch_size: 64
learning_rate: 4.0e-3
warmup_steps: 0.03
weight_decay: 0.01
