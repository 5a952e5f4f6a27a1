(input) => ({
    state: input.players.reduce((sum, player, index) => sum + player.pressed.length * (index + 1), input.state ?? 0),
    commands: [],
})
