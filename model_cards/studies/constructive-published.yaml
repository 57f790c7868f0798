# Bais (2024), experiment 3. Give CCGbank for Table 6.3 or Rebank for Table 6.5. For Table 6.6, add --redistribute whole.
seeds: [42, 43, 44]
max_words: 70
models:
  addrmlp: {recipe: addrmlp-published}
  addrmlp-v1: {recipe: addrmlp-v1-published}
  addrmlp-v2: {recipe: addrmlp-v2-published}
  addrmlp-v3: {recipe: addrmlp-v3-published}
  constructive-taginsert: {recipe: constructive-taginsert-published}
  taginsert: {recipe: taginsert-published, seeds: [44]}
comparisons:
  Against AddrMLP: {models: [addrmlp, addrmlp-v1, addrmlp-v2, addrmlp-v3, constructive-taginsert]}
ordering: [taginsert, constructive-taginsert]
