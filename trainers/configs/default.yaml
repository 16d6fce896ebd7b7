# The model that comes with Tirgum.
architecture: aligner
output: runs/default
epochs: 2
warmup: 0.03
validations: 2
validation_rows: 3000
save_every: 250
# How many times an epoch sees each set.
mixture:
  mlqe-pe: 1.3
  indic: 0.6
  mqm: 0.6
  corpus: 0.9
  contrasts: 2.2
  paragraphs: 0.6
  gender: 0.8
  engines: 1.2
  from-hebrew: 0.6
  short: 0.6
  news: 0.4
  mined: 0.9
