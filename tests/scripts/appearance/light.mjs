import { Color, Entity, Script } from 'playcanvas';

const round = (_key, value) => typeof value === 'number' ? Number(value.toFixed(3)) + 0 : value;
const show = (...values) => console.log(JSON.stringify(values, round));
const state = (l) => show(l.type, l.color, l.intensity, l.range, l.innerConeAngle, l.outerConeAngle, l.enabled, l.castShadows, l.shadowBias);

export class Main extends Script {
    initialize() {
        state(this.entity.addComponent('light'));
        const lamp = new Entity('lamp');
        this.entity.addChild(lamp);
        const color = new Color(1, 0.5, 0);
        state(lamp.addComponent('light', { type: 'omni', color, range: 3, castShadows: true, shadowBias: 0.2 }));
        color.r = 0;
        state(lamp.clone().light);
        Object.assign(lamp.light, { type: 'spot', innerConeAngle: 10, outerConeAngle: 20, enabled: false });
        state(lamp.light);
        state(new Entity().addComponent('light', { type: 'point', color: [0, 1, 0], enabled: false }));
        show(this.entity.findComponents('light').map((light) => light.entity.name));

        const { scene } = this.app;
        scene.ambientLight = new Color(0.2, 0.3, 0.4);
        scene.ambientLight.g = 0.7;
        show(scene.ambientLight);
        lamp.destroy();
        show(lamp.light === undefined);
    }

    update() {
        this.entity.light.intensity -= 0.1;
        console.log(`${this.entity.light.intensity}`);
    }
}
