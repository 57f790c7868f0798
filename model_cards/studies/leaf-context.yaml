# Bais (2024), Table 6.6: AddrMLP's variants on the redistributed split. Every model fine-tunes its backbone.
settings:
  redistribute: halved
  num_train_epochs: 3
  per_device_train_batch_size: 192
  learning_rate: 5.0e-4
  backbone_dropout: 0
  group_by_subwords: true
  eval_sentences: 200
  eval_strategy: "no"
  save_strategy: "no"
  load_best_model_at_end: false
seeds: [42, 43, 44]
models: {addrmlp: {}, addrmlp-v1: {}, addrmlp-v2: {}, addrmlp-v3: {}, constructive-taginsert-opaque: {}}
comparisons:
  Against AddrMLP: {models: [addrmlp, addrmlp-v1, addrmlp-v2, addrmlp-v3, constructive-taginsert-opaque]}
  Against the weighted variant: {models: [addrmlp-v2, addrmlp-v1, addrmlp-v3]}
ordering: [constructive-taginsert-opaque]
