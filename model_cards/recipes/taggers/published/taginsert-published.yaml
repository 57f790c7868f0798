# Bais (2024), sections 3.1.3, 4.1 and 5.1. For the Penn Treebank, add --sections thesis --num_train_epochs 3.
family: taginsert
architecture: taginsert
backbone: distilbert/distilbert-base-cased
freeze_backbone: true
backbone_layers: 4
encoder_layers: 6
decoder_layers: 6
decoder_width: 768
decoder_heads: 8
decoder_feedforward: 3072
cross_attention: true
positions: sinusoidal
word_residual: false
trajectory: full
threshold: 1.0
num_train_epochs: 5
per_device_train_batch_size: 64
# The Noam schedule with factor 0.5 peaks at 0.5 / sqrt(768 * 400).
lr_scheduler_type: inverse_sqrt
warmup_steps: 400
learning_rate: 9.02e-4
adam_beta2: 0.98
adam_epsilon: 1.0e-9
max_words: 50
eval_max_words: 50
max_grad_norm: 0
# Differs: The thesis gives no width, feed-forward size or warm-up. These are those of its authors' code, which builds eight layers where the thesis says six.
# Differs: A batch makes one update, on the mean loss of all its trajectory's steps. The authors' code updates after each step, which gives the models that it compares unequal numbers of updates.
