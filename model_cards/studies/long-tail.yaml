# Bais (2024), experiment 3 on the redistributed split, sized for gmb-ccgbank.
settings: {redistribute: halved, num_train_epochs: 5}
seeds: [42]
models: {addrmlp: {}, constructive-taginsert: {}}
comparisons:
  Against AddrMLP:
    models: [addrmlp, constructive-taginsert]
    variants:
      addrmlp with the novelty bonus: {model: addrmlp, options: {novelty_bonus: 3.0}}
      constructive-taginsert without it: {model: constructive-taginsert, options: {novelty_bonus: 0.0}}
ordering: [constructive-taginsert]
