# Where order has its best chance: few sentences, and frozen vectors, so that the decoder has the most to add.
settings:
  backbone: google-bert/bert-base-multilingual-cased
  freeze_backbone: true
  backbone_layers: 4
  max_steps: 1000
  eval_strategy: "no"
  save_strategy: "no"
  load_best_model_at_end: false
seeds: [42, 43, 44]
models:
  classifier: {}
  taginsert: {}
  fixed-order: {recipe: taginsert, settings: {train_order: left_to_right, order: left_to_right}}
comparisons:
  Does order help?: {models: [fixed-order, taginsert]}
  Against the classifier: {models: [classifier, taginsert]}
