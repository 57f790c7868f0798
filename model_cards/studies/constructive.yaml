# Bais (2024), experiment 3, sized for open-ccgbank. Every model reads the same frozen vectors.
settings:
  freeze_backbone: true
  backbone_layers: 4
  num_train_epochs: 2
  train_sentences: 12000
  eval_sentences: 200
  eval_strategy: "no"
  save_strategy: "no"
  load_best_model_at_end: false
seeds: [42]
models:
  addrmlp: {}
  addrmlp-v1: {}
  addrmlp-v2: {}
  addrmlp-v3: {}
  constructive-taginsert-opaque: {}
  constructive-taginsert: {settings: {novelty_bonus: 0}}
  taginsert: {}
  classifier: {}
comparisons:
  Against AddrMLP:
    models: [addrmlp, addrmlp-v1, addrmlp-v2, addrmlp-v3, constructive-taginsert-opaque, constructive-taginsert]
  Against TagInsert: {models: [taginsert, constructive-taginsert-opaque, constructive-taginsert]}
  Against the classifier: {models: [classifier, addrmlp, constructive-taginsert]}
ordering: [taginsert, constructive-taginsert]
