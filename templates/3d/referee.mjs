import { Script } from 'rondo';

/** Counts the gems, and ends the game when all are taken. */
export class Referee extends Script {
    static scriptName = 'referee';

    taken = 0;

    total = 0;

    /** By now every other script has run its `initialize`. */
    postInitialize() {
        this.total = this.app.root.findByTag('gem').length;
        this.app.on('gem', this.count, this);
    }

    update() {
        this.app.hud.widget('score').text = `Gems ${this.taken} / ${this.total}`;
        if (this.entity.input.wasPressed('restart')) this.app.restart();
    }

    count() {
        this.app.hud.widget('help').visible = false;
        if (++this.taken < this.total) return;
        this.app.playSound('win');
        this.app.hud.widget('won').visible = true;
    }
}
