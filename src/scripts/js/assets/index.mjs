// Loaded by api.mjs when a game first uses assets.
import { offers } from '../late.mjs';
import { natives } from '../natives.mjs';
import * as api from './api.mjs';
import { Asset } from './asset.mjs';
import { fileNameOf, guessType } from './files.mjs';
import { gsplatKind } from './gsplat.mjs';
import { AssetListLoader } from './list_loader.mjs';
import { finishTopLevelLoads } from './loads.mjs';
import { addGameAssets, assetAt, findAsset, named, registry, toAsset } from './registry.mjs';
import { Texture } from './resources.mjs';
import * as shown from './shown.mjs';

Object.setPrototypeOf(api.Asset.prototype, Asset.prototype);
Object.setPrototypeOf(api.AssetListLoader.prototype, AssetListLoader.prototype);

export const offer = {
    Asset, AssetListLoader, Texture, registry, named, assetAt, findAsset, toAsset, fileNameOf, guessType,
    finishTopLevelLoads, gsplat: gsplatKind, ...shown,
};
offers[api.ASSETS] = offer;
natives.unblockModule = finishTopLevelLoads;
addGameAssets();
