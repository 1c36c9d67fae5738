"""What the history suggests: beliefs, proposals, the notebook, the digest and the fit."""
