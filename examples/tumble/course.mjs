import { Script, Vec3 } from 'rondo';
import { show, spawn } from './common.mjs';
import { backdrop, island } from './islands.mjs';
import { tower } from './towers.mjs';

/** @type {(x: number, y: number, z: number) => Vec3} */
const at = (x, y, z) => new Vec3(x, y, z);
const plan = String.raw;

export const kStarsPerStage = 4;

/** Each but the last ends at a spring, which throws the hero to the start of the next. */
export const kStages = [
    { name: 'Toybox Meadow', start: at(0, 0.8, 4), spring: at(0, 1, -26.5) },
    { name: 'Wobble Way', start: at(0, 3.8, -59), spring: at(0, 3, -121) },
    { name: 'Grump Castle', start: at(0, 5.8, -154) },
];

/** Each shows while the hero is near its point. */
export const kTips = [
    { near: at(0, 0, 3), text: 'Run with WASD or the stick. Throw a bomb with F, a click or the trigger.' },
    { near: at(0, 0, -10), text: 'Jump with Space, or the bottom button.' },
    { near: at(0, 1, -19), text: 'Grumps bite. Blow them off the edge!' },
    { near: at(0, 3, -60), text: 'Stone shrugs off bombs. Push the red keg up to it, and stand back.' },
    { near: at(0, 3, -93), text: 'Out of reach? Give the wrecking ball a shove.' },
    { near: at(0, 5, -156), text: 'Mind what comes down the hill.' },
];

/** Lays out the three stages, one behind another. */
export class Course extends Script {
    static scriptName = 'course';

    initialize() {
        backdrop(290);
        this.meadow();
        this.wobbleWay();
        this.castle();
    }

    meadow() {
        island(at(0, 0, 0), 9, { cherry: [9.6, 2.9], maple: [10.5], pine: [8.9], bush: [1, 3.5, 8.2, 11.1], toadstools: [4.2, 7.5] });
        tower(at(-1.5, 0, -2), plan`
                     *
                 <=======>
            [T][U][M][B][L][E]
            <=======><=======>
            ( )   ( )( )   ( )`);
        tower(at(5, 0, -4), plan`
                   *
                  [ ]
                [ ] [ ]
              [ ] [ ] [ ]
            [ ] [ ] [ ] [ ]`, -35);
        island(at(0, 0.4, -12.2), 2);
        island(at(0, 1, -22.5), 7, { cherry: [1.2], maple: [4.3], pine: [7.6, 1.9], bush: [5, 10, 7], toadstools: [0.6] });
        spawn('windmill', at(-3.8, 1, -26.8)).setEulerAngles(0, 25, 0);
        spawn('grump', at(1.5, 1.8, -26));
        island(at(-12.5, 1.5, -22), 3, { bush: [10] });
        tower(at(-12.5, 1.5, -22), plan`
                *
            <=======>
            ( )   ( )
            <=======>
            ( )   ( )
            <=======>
            [ ](!)[ ]`, 25);
        island(at(17, 1, -22.5), 2.6, { pine: [1.5] });
        tower(at(10.6, 1.03, -22.5), plan`
                                               *
            1  1  1  1  2   2   3   3    4     5`);
    }

    wobbleWay() {
        island(at(0, 3, -62), 7, { maple: [2.2, 3.4], pine: [9, 1.4], bush: [4.3, 8, 11], toadstools: [5] });
        tower(at(-3.2, 3, -65), plan`
                *
               [#]
            [#][#][#]
            [#][#][#]`, 20);
        tower(at(1.5, 3, -62), '(!)');
        island(at(0, 3, -79.2), 2.2);
        island(at(0, 3, -95.7), 6, { cherry: [1.6], pine: [4.3], bush: [7.5, 10.6], toadstools: [5] });
        spawn('grump', at(-2.5, 3.8, -98));
        spawn('grump', at(2.5, 3.8, -99));
        show('balloon', at(-10, 11.8, -96));
        island(at(-14.4, 3, -96), 2.2);
        tower(at(-14, 3, -96), plan`
             *
            [ ]
            [ ]
            [#]
            [#]
            [#]`);
        island(at(11.5, 3.5, -97), 3, { bush: [2] });
        tower(at(11.5, 3.5, -97), plan`
                 *
             <=======>
             ( )   ( )
             <=======>
            [ ] [ ] [ ]
            [ ] (!) [ ]`, -30);
        show('balloon', at(0, 11.2, -108), 1.2);
        island(at(0, 3, -119.2), 5, { cherry: [2], maple: [10.6], bush: [3.6, 8] });
        island(at(-10, 4, -121), 2.6);
        tower(at(-10, 4, -121), plan`
            /^\ * /^\
            <=======>
            ( )   ( )
            ( )   ( )
            <=======>
            ( )   ( )`, 30);
    }

    castle() {
        island(at(0, 5, -155), 5, { pine: [2.5, 9.4], bush: [4, 8] });
        island(at(10, 7, -173), 2.8, { toadstools: [4] });
        tower(at(10, 7, -173), plan`
                *
            <=======>
            [ ]   [ ]
            <=======>
            ( )   ( )`, -35);
        island(at(0, 9.5, -189.3), 6.4);
        island(at(0, 9.5, -208), 10.5, { pine: [10, 10.7, 1.4, 2], cherry: [3, 9], maple: [0], bush: [4.5, 7.5], toadstools: [5] });
        tower(at(0, 9.5, -212), plan`
                              *
                          <=======>
                          ( )   ( )
            /^\ * /^\     [ ]   [ ]     /^\ * /^\
            <=======>     <=======>     <=======>
            ( )   ( )     ( )(!)( )     ( )   ( )
            <=======>     <=======>     <=======>
            [ ]   [ ]     [ ]   [ ]     [ ]   [ ]
            [#](!)[#][ ]  [#]   [#]  [ ][#](!)[#]`);
        for (const x of [-5, 0, 5]) spawn('grump', at(x, 10.3, -207));
    }
}
