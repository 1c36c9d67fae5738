"""Which word a text means, for look-up, mining and import alike."""
