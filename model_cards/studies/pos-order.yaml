# Bais (2024), experiment 1, sized for ud-ewt. As there, the vectors are frozen, and here the classifier's are too.
settings: {tagset: xpos, freeze_backbone: true, backbone_layers: 4, num_train_epochs: 5, per_device_train_batch_size: 32}
seeds: [42]
models:
  classifier: {}
  vanilla: {}
  taginsert-l2r: {}
  taginsert: {seeds: [42, 43, 44]}
  fixed-order: {recipe: taginsert, seeds: [42, 43, 44], settings: {train_order: left_to_right, order: left_to_right}}
comparisons:
  Against the classifier: {models: [classifier, vanilla, taginsert-l2r, taginsert]}
  Does order help?: {models: [fixed-order, taginsert]}
ordering: [taginsert]
