import { Script, Vec3 } from 'rondo';
import { show, spawn } from './common.mjs';
import { backdrop, island } from './islands.mjs';
import { keg, tower } from './towers.mjs';

/** @type {(x: number, y: number, z: number) => Vec3} */
const at = (x, y, z) => new Vec3(x, y, z);
const plan = String.raw;

export const kStarsPerStage = 4;

/** Each but the last ends at a spring, which throws the hero to the start of the next. */
export const kStages = [
    { name: 'Toybox Meadow', start: at(0, 0.8, 4), spring: at(0, 1, -26.5) },
    { name: 'Wobble Way', start: at(0, 3.8, -59), spring: at(0, 3, -121) },
    { name: 'Skittle Fair', start: at(0, 6.8, -153), spring: at(0, 3.5, -238.5) },
    { name: 'Grump Castle', start: at(0, 5.8, -274) },
];

/** Each shows while the hero is near its point. */
export const kTips = [
    { near: at(0, 0, 3), text: 'Run with WASD or the stick. Throw a bomb with F, a click or the trigger.' },
    { near: at(0, 0, -10), text: 'Jump with Space, or the bottom button.' },
    { near: at(0, 1, -19), text: 'Grumps bite. Blow them off the edge, or hit them twice.' },
    { near: at(0, 3, -60), text: 'Stone shrugs off bombs. Push the red keg up to it, and stand back.' },
    { near: at(0, 3, -93), text: 'Out of reach? Give the wrecking ball a shove.' },
    { near: at(0, 6, -155), text: 'Send the big ball down the lane.' },
    { near: at(0, 4, -199), text: 'All aboard! Throw to both sides as you go.' },
    { near: at(0, 5, -276), text: 'Mind what comes down the hill.' },
];

/** Lays out the four stages, one behind another. */
export class Course extends Script {
    static scriptName = 'course';

    initialize() {
        backdrop(400);
        this.meadow();
        this.wobbleWay();
        this.fair();
        this.castle();
    }

    meadow() {
        island(at(0, 0, 0), 9,
            { cherry: [9.6, 2.9], maple: [10.5], pine: [8.9], bush: [1, 3.5, 8.2, 11.1], toadstools: [4.2, 7.5] });
        tower(at(-1.9, 0, -2), plan`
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
        island(at(0, 1, -22.5), 7,
            { cherry: [1.2], maple: [2], bush: [4.4, 5, 10, 7.4], toadstools: [0.6, 8] });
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
        island(at(0, 3, -62), 7, { maple: [2.2, 2.9], pine: [9, 1.4], bush: [4.3, 8, 11], toadstools: [5] });
        tower(at(-3.2, 3, -65), plan`
                *
               [#]
            [#][#][#]
            [#][#][#]`, 20);
        this.supplyKegs(at(1.5, 3, -62));
        island(at(0, 3, -79.2), 2.2);
        island(at(0, 3, -95.7), 6, { cherry: [1.6], bush: [4.3, 7.5, 10.6], toadstools: [5] });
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

    /** A keg that was wasted must not leave the player stuck, so another drops in. @param {Vec3} site */
    async supplyKegs(site) {
        for (let drop = 0; ; drop = 9) {
            const supply = keg(site.clone().addScaled(Vec3.UP, drop));
            supply.tags.remove('standing');
            supply.tags.add('target');
            if (supply.rigidbody) supply.rigidbody.angularFactor = Vec3.UP; // so that it slides, and does not roll away
            await this.waitEvent(supply, 'destroy');
            await this.waitSeconds(4);
        }
    }

    fair() {
        island(at(0, 6, -155.4), 6, { cherry: [9.8], maple: [2.2], bush: [3.6, 8], toadstools: [4.6] });
        island(at(0, 3.5, -192.2), 7.6, { pine: [2, 10], bush: [3.2, 8.8] });
        for (let row = 1; row <= 4; row++) tower(at(0, 3.5, -186 - 1.2 * row), 'I   '.repeat(row).trim());
        tower(at(0, 3.5, -193.5), plan`
                *
            <=======>
            I       I
            <=======>
            ( )   ( )`);
        island(at(-7.5, 3.5, -208), 2.6);
        tower(at(-7.5, 3.5, -208), plan`
                 *
                [ ]
              ( ) ( )
            [ ] (!) [ ]`, 35);
        island(at(7.5, 3, -216), 2.6);
        tower(at(7.5, 3, -216), plan`
            /^\ * /^\
            <=======>
            ( )   ( )
            <=======>
            ( )   ( )`, -35);
        island(at(-7.5, 2.5, -224), 2.6);
        tower(at(-7.5, 2.5, -224), plan`
                *
               ( )
            <=======>
            [ ]   [ ]
            <=======>
            [ ](!)[ ]`, 35);
        island(at(0, 3.5, -236.5), 5, { maple: [10.4], bush: [3.6, 8], toadstools: [9] });
        spawn('windmill', at(3.4, 3.5, -238.6)).setEulerAngles(0, -20, 0);
        spawn('grump', at(-1.5, 4.3, -239.5));
    }

    castle() {
        island(at(0, 5, -275), 5, { pine: [2.5, 9.4], bush: [4, 8] });
        island(at(8.5, 7, -293), 2.8, { toadstools: [4] });
        tower(at(8.5, 7, -293), plan`
                *
            <=======>
            [ ]   [ ]
            <=======>
            ( )   ( )`, -35);
        island(at(0, 9.5, -309.3), 6.4);
        island(at(0, 9.5, -328), 10.5,
            { pine: [10, 10.7, 1.4, 2], cherry: [3, 9], maple: [0], bush: [4.5, 7.5], toadstools: [5] });
        tower(at(0, 9.5, -332), plan`
                              *
                          <=======>
                          ( )   ( )
            /^\ * /^\     [ ]   [ ]     /^\ * /^\
            <=======>     <=======>     <=======>
            ( )   ( )     ( )(!)( )     ( )   ( )
            <=======>     <=======>     <=======>
            [ ]   [ ]     [ ]   [ ]     [ ]   [ ]
            [#](!)[#][ ]  [#]   [#]  [ ][#](!)[#]`);
        for (const x of [-5, 0, 5]) spawn('grump', at(x, 10.3, -327));
    }
}
