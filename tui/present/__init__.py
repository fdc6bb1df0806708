"""What the screens show and say, and the state behind them. Nothing here imports Textual."""
