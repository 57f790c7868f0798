# Bais (2024), experiment 3, sized for open-ccgbank.
settings: {num_train_epochs: 4, per_device_train_batch_size: 64, bf16: true, eval_sentences: 1000}
seeds: [42, 43, 44]
models:
  addrmlp: {}
  addrmlp-v1: {seeds: [42]}
  addrmlp-v2: {seeds: [42]}
  addrmlp-v3: {seeds: [42]}
  constructive-taginsert-opaque: {seeds: [42]}
  constructive-taginsert: {}
  taginsert: {}
  classifier: {}
comparisons:
  Against AddrMLP:
    models: [addrmlp, addrmlp-v1, addrmlp-v2, addrmlp-v3, constructive-taginsert-opaque, constructive-taginsert]
  Against the classifier: {models: [classifier, addrmlp, constructive-taginsert]}
ordering: [taginsert, constructive-taginsert]
