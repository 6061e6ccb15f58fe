"""Everything that imports torch. It runs only in the process that `neural.NeuralLearner` starts."""
