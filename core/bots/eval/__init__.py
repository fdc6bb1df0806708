"""The evaluation: a seat's chance of winning and the turns that it still needs."""
