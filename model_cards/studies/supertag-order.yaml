# Bais (2024), experiment 2, sized for open-ccgbank. As there, the vectors are frozen; here the classifier's are too.
settings:
  freeze_backbone: true
  backbone_layers: 4
  num_train_epochs: 2
  per_device_train_batch_size: 32
  eval_sentences: 200
  eval_strategy: "no"
  save_strategy: "no"
  load_best_model_at_end: false
seeds: [42, 43, 44]
models:
  classifier: {}
  vanilla: {seeds: [42]}
  taginsert-l2r: {settings: {bf16: true}}  # As in its stored run records.
  taginsert: {}
  # Unlike taginsert-l2r, it has no causal mask to hide the later words, so it differs in order alone.
  fixed-order: {recipe: taginsert, settings: {train_order: left_to_right, order: left_to_right}}
comparisons:
  Does order help?: {models: [fixed-order, taginsert]}
  Against TagInsert: {models: [taginsert, taginsert-l2r, vanilla, classifier]}
  TagInsert's own weights in other orders:
    models: [taginsert]
    variants:
      left to right: {model: taginsert, options: {order: left_to_right}}
      all at once: {model: taginsert, options: {threshold: 0.0}}
ordering: [taginsert]
