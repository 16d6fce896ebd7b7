# The model that comes with Tirgum: default-base, trained further on errors in and out of Hebrew.
architecture: aligner
start_from: runs/default-base
start_share: 0.3
output: runs/default
epochs: 1
learning_rate: 1.2e-3
warmup: 0.1
validations: 1
validation_rows: 3000
save_every: 250
# How many times an epoch sees each set.
mixture:
  engine-errors: 2
  from-hebrew: 0.8
  contrasts: 1.2
# The share of each earlier set that is shown again, so that it is not forgotten.
replay:
  mlqe-pe: 0.4
  indic: 0.35
  mqm: 0.4
  corpus: 0.35
  paragraphs: 0.3
  gender: 0.4
  short: 0.5
  news: 0.4
  mined: 0.4
