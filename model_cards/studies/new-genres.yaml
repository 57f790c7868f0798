# For a corpus whose test genres are not in training, and so have categories of their own.
settings: {num_train_epochs: 5}
seeds: [42, 43, 44]
models: {classifier: {}, addrmlp: {}, constructive-taginsert: {}}
comparisons:
  Against AddrMLP:
    models: [addrmlp, constructive-taginsert]
    variants:
      addrmlp with the novelty bonus: {model: addrmlp, options: {novelty_bonus: 3.0}}
  Against the classifier: {models: [classifier, constructive-taginsert]}
