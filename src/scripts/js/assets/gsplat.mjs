// `entity.gsplat`. All that it has is in the world's model component.
import { models } from '../appearance/columns.mjs';
import { applyOptions } from '../appearance/component.mjs';
import { partsOf } from '../component_kinds.mjs';
import * as api from './api.mjs';
import { outlineAt } from './files.mjs';
import { assetAt, toAsset } from './registry.mjs';
import { pathToShow, refuseSecondModel } from './shown.mjs';

/** @import { Entity } from '../entity.mjs' */

class GSplatComponent extends api.GSplatComponent {
    /** @returns {boolean} */
    get enabled() {
        return models.get(this.entity, 'visible') ?? false;
    }

    set enabled(enabled) {
        models.set(this.entity, 'visible', Boolean(enabled));
    }

    /** Takes an asset or its id, and gives the id. @returns {any} */
    get asset() {
        const path = models.get(this.entity, 'asset');
        return path ? assetAt('gsplat', path).id : null;
    }

    set asset(value) {
        models.set(this.entity, 'asset', value ? pathToShow(toAsset(value, 'gsplat.asset', ['gsplat'])) : '');
    }

    get resource() {
        const path = models.get(this.entity, 'asset');
        return path ? assetAt('gsplat', path).resource : null;
    }

    hide() {
        this.enabled = false;
    }

    show() {
        this.enabled = true;
    }
}

/** @param {Entity} entity */
const create = (entity) => partsOf(entity).gsplat = new GSplatComponent(entity);

export const gsplatKind = {
    /** @param {Entity} entity */
    find: (entity) => outlineAt(models.get(entity, 'asset'))?.type === 'gsplat' ? create(entity) : undefined,

    /** @param {Entity} entity @param {Record<string, any>} options */
    add(entity, options) {
        if (models.has(entity)) refuseSecondModel(entity, 'the gsplat');
        models.put(entity, 'asset', '');
        const gsplat = create(entity);
        return applyOptions(gsplat, options, () => gsplatKind.remove(entity, gsplat));
    },

    /** @param {Entity} entity @param {GSplatComponent} gsplat */
    remove(entity, gsplat) {
        gsplat.fire('beforeremove').off();
        models.remove(entity);
        partsOf(entity).gsplat = undefined;
    },

    clone: create,
};
