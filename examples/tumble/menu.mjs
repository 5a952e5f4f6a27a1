import { Script } from 'rondo';

/** The card that shows in a pause and at the end, and the title's button. */
export class Menu extends Script {
    static scriptName = 'menu';

    static runsWhilePaused = true;

    over = false;

    update() {
        const { app } = this, [player] = app.players;
        if (app.hud.widget('title').visible) {
            if (player.wasPressed('start')) app.fire('play');
            return;
        }
        if (!this.over && player.wasPressed('pause')) {
            app.paused = !app.paused;
            app.hud.label('banner', ''); // Labels are drawn over widgets.
            this.fill('Paused', 'Run: WASD · Jump: Space\nThrow: F, or click', 'Restart the stage');
        }
        app.hud.widget('menu').visible = app.paused || this.over;
        if (!app.hud.widget('menu').visible) return;
        if (player.wasPressed('retry')) app.restart();
        if (player.wasPressed('quit')) app.quit();
    }

    /** @param {string} heading @param {string} detail @param {string} retry The text of that button. */
    end(heading, detail, retry) {
        this.over = true;
        this.app.hud.widget('menu').color = '#00000000'; // Only a pause dims the picture.
        this.app.hud.widget('resume').visible = false;
        this.fill(heading, detail, retry);
    }

    /** @param {string} heading @param {string} detail @param {string} retry */
    fill(heading, detail, retry) {
        for (const [id, text] of Object.entries({ heading, detail, retry })) this.app.hud.widget(id).text = text;
    }
}
