// Getters reuse the entity's objects, and the local ones follow its setters.
import * as pc from 'playcanvas';
import { Entity, Script } from 'playcanvas';

const log = (line) => console.log(line);
const num = (x) => x.toFixed(3).replace(/^-(0\.000)$/, '$1');
const show = (label, ...values) => log(`${label}: ${values.map((v) => Array.from(v.data ?? v.toArray(), num).join(' ')).join(' | ')}`);

function make(name, parent, ...scripts) {
    const entity = new Entity(name);
    parent?.addChild(entity);
    if (scripts.length) entity.addComponent('script');
    for (const script of scripts) entity.script.create(script);
    return entity;
}

export class Main extends Script {
    initialize() {
        const parent = make('Parent', this.entity), e = make('E', parent);
        const local = e.getLocalPosition(), world = e.getPosition(), turn = e.getLocalRotation(), scale = e.getLocalScale();
        parent.setLocalPosition(0, 10, 0);
        e.setPosition(1, 2, 3);
        e.rotateLocal(0, 90, 0);
        e.setLocalScale(0.1, 2, 3);
        show('held', local, world, turn, scale);
        log(`${local === e.getLocalPosition()} ${world === e.getPosition()} ${e.forward === e.forward} ${e.getLocalScale().x}`);
        local.y += 1;
        local.label = 'a vector with another shape';
        e.setLocalPosition(local);
        e.translateLocal(new pc.Vec3(0, 0, 1));
        show('changed', local, e.getLocalEulerAngles(), e.getLocalTransform());
        log(JSON.stringify(make('F').getLocalPosition()));

        parent.setLocalEulerAngles(10, 20, 30);
        const loose = make('Loose', this.entity);
        loose.setPositionAndRotation(new pc.Vec3(4, 5, 6), new pc.Quat().setFromEulerAngles(0, 45, 0));
        parent.getWorldTransform();
        parent.addChildAndSaveTransform(loose);
        show('kept', loose.getPosition(), loose.getEulerAngles(), loose.getLocalPosition());
        for (const angles of [[0, 180, 0], [90, 0, 0], [0, -90, 0], [20, 135, -70]]) {
            e.setEulerAngles(...angles);
            show(`${angles}`, e.forward, e.up, e.getLocalEulerAngles());
        }
        loose.lookAt(4, 5, 0, 1, 0, 0);
        show('look', loose.forward, loose.up);
    }
}
