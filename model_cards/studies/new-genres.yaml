# For a corpus whose test genres are not in training, and so have categories of their own.
settings: {num_train_epochs: 6, per_device_train_batch_size: 64, bf16: true, eval_sentences: 1000}
seeds: [42, 43, 44]
models: {classifier: {}, addrmlp: {}, constructive-taginsert: {}}
comparisons:
  Against AddrMLP:
    models: [addrmlp, constructive-taginsert]
    variants:
      addrmlp with the novelty bonus: {model: addrmlp, options: {novelty_bonus: 3.0}}
  Against the classifier: {models: [classifier, constructive-taginsert]}
