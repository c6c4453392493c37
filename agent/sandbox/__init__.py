"""Where the model's code runs: a container for each chat, or a SandboxFusion server. Never this computer itself."""
