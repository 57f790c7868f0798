# Bais (2024), Table 6.6: AddrMLP's variants on the redistributed split. Every model reads the same frozen vectors.
settings:
  redistribute: halved
  freeze_backbone: true
  backbone_layers: 4
  train_sentences: 9000
  tag_examples: 30
  num_train_epochs: 2
  eval_sentences: 20
  eval_strategy: "no"
  save_strategy: "no"
  load_best_model_at_end: false
seeds: [42, 43, 44]
models: {addrmlp: {}, addrmlp-v1: {}, addrmlp-v2: {}, addrmlp-v3: {}}
comparisons:
  Against AddrMLP: {models: [addrmlp, addrmlp-v1, addrmlp-v2, addrmlp-v3]}
