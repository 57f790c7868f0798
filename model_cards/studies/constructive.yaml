# Bais (2024), experiment 3, sized for gmb-ccgbank.
settings: {num_train_epochs: 5, bf16: true}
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
