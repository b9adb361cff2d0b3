"""Making values that meet a description: new ones, or those nearest to some that are wanted."""
