import { Color, Entity, PROJECTION_ORTHOGRAPHIC, CameraComponent, Script, Vec3 } from 'playcanvas';

const round = (_key, value) => typeof value === 'number' ? Number(value.toFixed(3)) + 0 : value;
const show = (...values) => console.log(JSON.stringify(values, round));

export class Main extends Script {
    initialize() {
        const entity = new Entity('eye');
        this.app.root.addChild(entity);
        const camera = entity.addComponent('camera');
        const state = (c) => show(c.fov, c.nearClip, c.farClip, c.orthoHeight, c.priority, c.projection, c.clearColor, c.enabled);
        state(camera);
        show(camera === entity.camera, camera.entity === entity, camera instanceof CameraComponent, camera.aspectRatio);
        show(entity.addComponent('camera'), this.app.root.findComponent('camera') === camera);

        entity.setPosition(1, 2, 10);
        entity.lookAt(0, 0, 0);
        camera.fov = 60;
        camera.nearClip = 0.3;
        camera.farClip = 50;
        console.log(`${camera.nearClip}`);
        show(camera.worldToScreen(new Vec3(1, 1, 1)), camera.worldToScreen(new Vec3(0, 0, 20)).z < 0);
        show(camera.screenToWorld(100, 200, 5), camera.screenToWorld(640, 360, camera.farClip));
        show([...camera.projectionMatrix.data]);

        const flat = new Entity('flat');
        flat.addComponent('camera', { projection: PROJECTION_ORTHOGRAPHIC, orthoHeight: 4, farClip: 20, priority: 2,
            clearColor: new Color(0.1, 0.2, 0.3), frustumCulling: false });
        flat.setPosition(0, 5, 5);
        flat.setEulerAngles(-45, 0, 0);
        this.app.root.addChild(flat);
        show(flat.camera.worldToScreen(new Vec3(1, 1, 1)), flat.camera.screenToWorld(100, 200, 5));

        flat.camera.clearColor.g = 0.9;
        flat.camera.enabled = false;
        const copy = flat.clone();
        flat.camera.clearColor = Color.RED;
        state(copy.camera);
        state(flat.camera);
        show(copy.camera.frustumCulling, copy.camera.clearColor.clone());
        entity.removeComponent('camera');
        show(entity.camera === undefined, this.app.root.findComponents('camera').length);
    }
}
