# Bais (2024), sections 3.2.2 and 6.1: TagInsert's network under AddrMLP's head and schedule.
extends: addrmlp-published
architecture: taginsert
inserted_tags: opaque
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
train_order: easiest
loss_slots: next
threshold: 1.0
# Differs: The backbone is frozen, as in the authors' code, while AddrMLP's is fine-tuned. So the two do not compete on equal terms; `--freeze_backbone false` evens that out.
# Differs: The classifier that chooses the next slot is trained. In the authors' code it gets no gradient, so its order is a random one.
