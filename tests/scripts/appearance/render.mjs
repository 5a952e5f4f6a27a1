import * as pc from 'playcanvas';

const round = (_key, value) => typeof value === 'number' ? Number(value.toFixed(3)) + 0 : value;
const show = (...values) => console.log(JSON.stringify(values, round));
const state = (m) => show(m.name, m.diffuse, m.emissive, m.emissiveIntensity, m.opacity, m.blendType, m.metalness, m.useMetalness, m.gloss);

export class Main extends pc.Script {
    initialize() {
        const make = (options) => {
            const entity = new pc.Entity(options?.type);
            entity.addComponent('render', options);
            this.entity.addChild(entity);
            return entity;
        };
        for (const type of ['box', 'sphere', 'capsule', 'cylinder', 'cone', 'plane']) {
            const entity = make({ type });
            entity.setLocalScale(2, 3, 4);
            entity.setPosition(1, 0, 0);
            const { aabb } = entity.render.meshInstances[0];
            show(entity.render.type, aabb.center, aabb.halfExtents.clone().mulScalar(10).round());
        }
        const bare = make();
        show(bare.render.type, bare.render.meshInstances.length, bare.render.enabled, bare.render.castShadows);
        bare.render.type = 'cone';
        show(bare.render.meshInstances.length, bare.render.meshInstances[0].node === bare);
        state(bare.render.material);
        show(bare.render.material === this.entity.findByName('box').render.material);

        const material = new pc.StandardMaterial();
        state(material);
        const { diffuse } = material;
        Object.assign(material, { name: 'gold', diffuse: pc.Color.YELLOW, opacity: 0.5, blendType: pc.BLEND_NORMAL, gloss: 0.7 });
        material.update();
        show(material.diffuse === diffuse, material.shininess);
        const other = material.clone();
        other.diffuse.r = 0;
        state(other);
        state(material);

        const ball = make({ type: 'sphere', material, castShadows: false });
        ball.render.enabled = false;
        const twin = ball.clone();
        show(twin.render.type, twin.render.enabled, twin.render.castShadows, twin.render.material === material);
        twin.render.meshInstances[0].material = other;
        show(twin.render.meshInstances[0].material.diffuse, ball.render.meshInstances[0].material.diffuse);
        const doomed = make({ type: 'box' });
        doomed.addComponent('script').create(class Last extends pc.Script {
            initialize() {
                this.on('destroy', () => show('script destroyed'));
            }
        });
        doomed.on('destroy', () => show('entity destroyed', doomed.render === undefined));
        doomed.destroy();
        ball.render.on('beforeremove', () => show('beforeremove'));
        ball.removeComponent('render');
        show(ball.render === undefined, this.entity.findComponents('render').length);
    }
}
